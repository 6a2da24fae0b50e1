"""The data folder and its SQLite store: journals, formats, exports, backups and checks."""
