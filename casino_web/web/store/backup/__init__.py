"""Backups: their format, and taking and restoring one."""
