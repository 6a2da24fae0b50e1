"""The server host: the websocket and HTTP, and the order in which requests are run and saved."""
