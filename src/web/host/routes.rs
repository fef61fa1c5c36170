//! Every call of the class server, and who may make it. `tests/host/access.rs` reads this table,
//! and fails until it has tried each line as a stranger, a classmate, the owner and the teacher.

use super::call::{Call, Reply};
use super::{course, ladder, play, replays, teacher, test_runs, versions};

/// Who gets as far as the handler. That still refuses what is another student's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Anyone,
    /// A student or the teacher.
    Member,
    Student,
    Teacher,
}

/// What a call may bring.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Load {
    Small,
    /// A bot to keep.
    Submission,
    /// A bot to try.
    Test,
}

pub(super) type Route = (&'static str, Role, Load, fn(&Call) -> Reply);

pub(super) const ROUTES: &[Route] = &[
    ("POST /api/sign-in", Role::Anyone, Load::Small, course::sign_in),
    ("POST /api/sign-out", Role::Anyone, Load::Small, course::sign_out),
    ("GET /api/overview", Role::Member, Load::Small, course::overview),
    ("GET /api/course", Role::Member, Load::Small, course::documents),
    ("GET /api/ladder", Role::Member, Load::Small, ladder::show),
    ("POST /api/nickname", Role::Student, Load::Small, ladder::rename),
    ("GET /api/versions", Role::Student, Load::Small, versions::list),
    ("POST /api/versions", Role::Student, Load::Submission, versions::submit),
    ("POST /api/uploads/{id}", Role::Student, Load::Submission, versions::upload),
    ("GET /api/versions/{id}", Role::Member, Load::Small, versions::report),
    ("GET /api/versions/{id}/files", Role::Member, Load::Small, versions::files),
    ("GET /api/versions/{id}/download", Role::Member, Load::Small, versions::download),
    ("POST /api/versions/{id}/enter", Role::Student, Load::Submission, versions::enter),
    ("GET /api/versions/{id}/games", Role::Member, Load::Small, replays::list),
    ("GET /api/replays/{id}", Role::Member, Load::Small, replays::show),
    ("POST /api/tests", Role::Student, Load::Test, test_runs::start),
    ("GET /api/tests/{id}", Role::Student, Load::Small, test_runs::show),
    ("GET /api/tests/{id}/profile", Role::Student, Load::Small, test_runs::profile_page),
    ("POST /api/games", Role::Student, Load::Test, play::open),
    ("GET /api/games/{id}", Role::Student, Load::Small, play::view),
    ("POST /api/games/{id}", Role::Student, Load::Small, play::act),
    ("POST /api/games/{id}/again", Role::Student, Load::Test, play::restart),
    ("DELETE /api/games/{id}", Role::Student, Load::Small, play::close),
    ("GET /api/class", Role::Teacher, Load::Small, teacher::class),
    ("POST /api/class", Role::Teacher, Load::Small, teacher::change_class),
    ("GET /api/students/{id}", Role::Teacher, Load::Small, teacher::student),
    ("POST /api/students/{id}", Role::Teacher, Load::Small, teacher::change_student),
];
