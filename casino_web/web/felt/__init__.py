"""Whatever is played or asked on a felt builds a `Scene`, which `templates/felt.html` shows."""
