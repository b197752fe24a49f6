"""Config, plugins, suppression, comparison with a base, and the fix loop."""
