"""Context file or git revision -> resolved text and hash; failure factors -> expert pack."""
