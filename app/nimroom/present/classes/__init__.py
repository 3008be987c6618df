"""The screens of a class, for its pupils and its teacher."""
