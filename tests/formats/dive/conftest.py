from losses import folder

__all__ = ["folder"]
