"""What an editor asks about a `Snapshot`, answered as plain data from the checker's own facts.

Offsets count code points in the whole text. Each module answers one kind of question and is
imported when that is first asked. All of them work on text with errors.
"""
