"""Links that look like something: previews with pictures, and positions with a caption."""
