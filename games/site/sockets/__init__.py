"""What every WebSocket shares."""
