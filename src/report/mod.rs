//! Standings as files for other programs.
