//! Every call of the class server, and who may make it. `tests/host/access.rs` reads this table,
//! and fails until it has tried each line as a stranger, a classmate, the owner and the teacher.

use super::call::{Call, Reply};
use super::{course, ladder, play, replays, teacher, test_runs, versions};

/// Who gets as far as the handler. That still refuses what is another student's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Who {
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

pub(super) type Route = (&'static str, Who, Load, fn(&Call) -> Reply);

pub(super) const ROUTES: &[Route] = &[
    ("POST /api/sign-in", Who::Anyone, Load::Small, course::sign_in),
    ("POST /api/sign-out", Who::Anyone, Load::Small, course::sign_out),
    ("GET /api/overview", Who::Member, Load::Small, course::overview),
    ("GET /api/course", Who::Member, Load::Small, course::documents),
    ("GET /api/ladder", Who::Member, Load::Small, ladder::show),
    ("POST /api/nickname", Who::Student, Load::Small, ladder::rename),
    ("GET /api/versions", Who::Student, Load::Small, versions::list),
    ("POST /api/versions", Who::Student, Load::Submission, versions::submit),
    ("POST /api/uploads/{id}", Who::Student, Load::Submission, versions::upload),
    ("GET /api/versions/{id}", Who::Member, Load::Small, versions::report),
    ("GET /api/versions/{id}/files", Who::Member, Load::Small, versions::files),
    ("GET /api/versions/{id}/download", Who::Member, Load::Small, versions::download),
    ("POST /api/versions/{id}/enter", Who::Student, Load::Submission, versions::enter),
    ("GET /api/versions/{id}/games", Who::Member, Load::Small, replays::list),
    ("GET /api/replays/{id}", Who::Member, Load::Small, replays::show),
    ("POST /api/tests", Who::Student, Load::Test, test_runs::start),
    ("GET /api/tests/{id}", Who::Student, Load::Small, test_runs::show),
    ("GET /api/tests/{id}/profile", Who::Student, Load::Small, test_runs::profile_page),
    ("POST /api/games", Who::Student, Load::Test, play::open),
    ("GET /api/games/{id}", Who::Student, Load::Small, play::view),
    ("POST /api/games/{id}", Who::Student, Load::Small, play::act),
    ("POST /api/games/{id}/again", Who::Student, Load::Test, play::restart),
    ("DELETE /api/games/{id}", Who::Student, Load::Small, play::close),
    ("GET /api/class", Who::Teacher, Load::Small, teacher::class),
    ("POST /api/class", Who::Teacher, Load::Small, teacher::change_class),
    ("GET /api/students/{id}", Who::Teacher, Load::Small, teacher::student),
    ("POST /api/students/{id}", Who::Teacher, Load::Small, teacher::change_student),
];
