"""What a page is sent over its socket. `static/messages.d.ts` has the types."""
