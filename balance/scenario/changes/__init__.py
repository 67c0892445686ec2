"""Changes to a scenario's settings, as `--set`, variants, a sweep and tuning make them."""
