"""Backups are taken and restored here."""
