"exported %d logs to %s: %s": "exported %d log to %s: %s"
