# TODO: not built yet.
version: 1
name: Town
