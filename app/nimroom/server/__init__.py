"""What stands between granian and Flask: bodies, queueing, polls and proxies."""
