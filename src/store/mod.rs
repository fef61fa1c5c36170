//! The results file.
