"""Running a site: starting it, serving it, watching it and backing it up."""
