//! A course: its kit, its submissions and their marks.
