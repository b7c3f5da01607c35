"""The screens of Spirit and of its Initiatic Journey."""
