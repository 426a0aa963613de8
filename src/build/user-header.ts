/** Names the user, URI-encoded, that a request to a launched project runs as. */
export const USER_HEADER = 'x-mcp-app-user'
