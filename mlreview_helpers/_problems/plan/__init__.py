"""The plan by day. It is worked out from the record at each call, and is never stored."""
