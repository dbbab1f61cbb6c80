"""The guard controllers, one for each play mode: arrows and cards."""
