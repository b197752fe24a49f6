"""One file for each rule, each with a `RULE`. `api` is the interface; `support` holds what several rules share."""
