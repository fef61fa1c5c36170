//! The browser: the server, its page and the offline report.
