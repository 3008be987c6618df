"""A typed view model for each screen: what is shown, to whom, and in which words.

A template is given only what its reader may see. Messages and addresses are values here, which
`web/` turns into text.
"""
