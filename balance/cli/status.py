"""The exit statuses, other than 0."""

TARGET_MISSED, BAD_INPUT, INTERRUPTED = 1, 2, 130
