"""One call, in order: check the images, diagnose them, plan the work, and run it."""
