"""The desk over HTTP, as JSON, for a CMS or a chat bot. It has the pages' logins and roles."""
