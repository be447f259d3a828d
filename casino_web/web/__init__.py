"""This is the Flask app. Nothing here is public but its addresses and `casino_web.create_app`."""
