-- Returns the server's time in milliseconds and, as text, in microseconds.
return {now_ms(), digits(now_us())}
