"""What every feature shares: the page frame, the bases of the API, the admin and the sockets."""
