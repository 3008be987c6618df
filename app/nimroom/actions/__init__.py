"""One function for each thing that a person does, with its checks."""
