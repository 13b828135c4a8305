"""Statistical services, whose series refresh themselves."""
