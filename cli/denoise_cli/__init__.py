"""The `denoise` command. Only this package prints or exits."""
