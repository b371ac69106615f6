"""From files to files: one file, batches, their records, watching and farms."""
