"""What skills remember, by how long it lasts: for good, a connection, a dimension or a job."""
