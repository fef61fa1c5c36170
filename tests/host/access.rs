//! Who may call what, and what one student can learn of another.

use serde_json::{Value, json};

use crate::support::assert_has;
use crate::{Course, FIRST_FREE, LAST_FREE, column, draft, own};

/// Each route, and its status for a stranger, a classmate, the owner and the teacher.
const ACCESS: [(&str, [u16; 4]); 27] = [
    ("POST /api/sign-in", [401, 200, 200, 200]),
    ("POST /api/sign-out", [200, 200, 200, 200]),
    ("GET /api/overview", [401, 200, 200, 200]),
    ("GET /api/course", [401, 200, 200, 200]),
    ("GET /api/ladder", [401, 200, 200, 200]),
    ("POST /api/nickname", [401, 200, 200, 403]),
    ("GET /api/versions", [401, 200, 200, 403]),
    ("GET /api/replays/{id}", [401, 404, 200, 200]),
    ("POST /api/versions", [401, 200, 200, 403]),
    ("POST /api/uploads/{id}", [401, 200, 200, 403]),
    ("GET /api/versions/{id}", [401, 404, 200, 200]),
    ("GET /api/versions/{id}/files", [401, 404, 200, 200]),
    ("GET /api/versions/{id}/download", [401, 404, 200, 200]),
    ("POST /api/versions/{id}/enter", [401, 404, 200, 403]),
    ("GET /api/versions/{id}/games", [401, 404, 200, 200]),
    ("GET /api/tests/{id}", [401, 404, 200, 403]),
    ("GET /api/tests/{id}/profile", [401, 404, 200, 403]),
    ("POST /api/tests", [401, 200, 200, 403]),
    ("POST /api/games", [401, 200, 200, 403]),
    ("GET /api/games/{id}", [401, 404, 200, 403]),
    ("POST /api/games/{id}", [401, 404, 200, 403]),
    ("POST /api/games/{id}/again", [401, 404, 200, 403]),
    ("DELETE /api/games/{id}", [401, 404, 200, 403]),
    ("GET /api/class", [401, 403, 403, 200]),
    ("POST /api/class", [401, 403, 403, 200]),
    ("GET /api/students/{id}", [401, 403, 403, 200]),
    ("POST /api/students/{id}", [401, 403, 403, 200]),
];

#[test]
fn every_route_lets_in_only_those_who_belong() {
    let table = include_str!("../../src/web/host/routes.rs").split("const ROUTES").nth(1).unwrap();
    let mut routes = Vec::from_iter(table.split('"').skip(1).step_by(2));
    let mut tried = ACCESS.map(|(route, _)| route);
    routes.sort_unstable();
    tried.sort_unstable();
    assert_eq!(routes, tried);

    let course = Course::with_files(r#"bosses: ["boss.lua"]"#, &[("boss.lua", LAST_FREE)]);
    let version = course.submit("ada", FIRST_FREE);
    let games = format!("{version}/games");
    let replay =
        course.wait("ada", &games, |it| it["games"] != json!([]))["games"][0]["id"].clone();
    let (test, _) = course.test("ada", FIRST_FREE, Value::Null);
    let playing = json!({ "draft": draft(FIRST_FREE), "seat": 2 });
    for (route, statuses) in ACCESS {
        let id = match route.split('/').nth(2).unwrap() {
            "versions" => version["versions/".len()..].into(),
            "tests" => test["tests/".len()..].into(),
            "replays" => replay.to_string(),
            "games" => course.post("ada", "games", playing.clone())["id"].as_str().unwrap().into(),
            "uploads" => "bot.lua".into(),
            _ => "1".to_owned(),
        };
        for (who, expected) in ["stranger", "bo", "ada", "teacher"].into_iter().zip(statuses) {
            let body = match route {
                "POST /api/sign-in" => {
                    json!({ "secret": course.secrets.get(who).map_or("0", |it| it) })
                }
                "POST /api/nickname" => json!({ "name": who }),
                "POST /api/tests" | "POST /api/games" => playing.clone(),
                "POST /api/games/{id}" => json!({ "version": 0, "action": { "move": "b2" } }),
                "POST /api/class" => json!({ "set_due": "" }),
                "POST /api/students/{id}" => json!("reset_name"),
                _ => draft(FIRST_FREE),
            };
            let (status, answer) = course.call(who, &route.replace("{id}", &id), body);
            assert_eq!(status, expected, "{route} as {who}: {answer}");
        }
    }
}

#[test]
fn nothing_of_a_classmate_or_a_boss_reaches_a_student() {
    // It fails against Bo's a1 and b1, which no opponent in its check plays.
    let secretive = "local SECRET_NAME\nfunction move(game) print('SECRET print')\n\
        if game.me == 2 and game.board[1][1] == 1 and game.board[1][2] == 1 and game.board[3][3] == 2 then SECRET_NAME() end\n\
        return game.moves[#game.moves] end";
    let course = Course::with_files(
        r#"bosses: [(player: "SECRET.lua", name: "Gold")]"#,
        &[("SECRET.lua", secretive)],
    );
    assert_eq!(course.get("ada", &course.submit("ada", secretive))["version"]["verdict"], "passed");
    let version = course.submit("bo", "function move(game) print('mine') return game.moves[1] end");
    let ladder = course.settled("bo");
    let games =
        course.wait("bo", &format!("{version}/games"), |it| column(&it["games"], "id").len() == 4);
    let mut seen = vec![
        ladder.clone(),
        games.clone(),
        course.get("bo", "overview"),
        course.get("bo", "versions"),
    ];
    seen.extend(
        column(&games["games"], "id").iter().map(|id| course.get("bo", &format!("replays/{id}"))),
    );
    for opponent in column(&ladder["standings"], "player")
        .into_iter()
        .filter(|it| *it != own(&ladder)["player"])
    {
        seen.push(course.test("bo", FIRST_FREE, json!({ "opponent": opponent, "seat": 1 })).1);
    }
    let seen = Value::from(seen).to_string();
    assert_has(&seen, &["mine", "only its author sees why", "Gold"]);
    for private in ["SECRET", "id-ada", "Lovelace", "seed", "\"line\":3"] {
        assert!(!seen.contains(private), "{private} is in {seen}");
    }
}

#[test]
fn other_sites_and_other_names_are_refused() {
    let mut course = Course::new("");
    course.start_as(
        &mut course.folder.command("host --port 0 --json --url https://bots.example.edu"),
    );
    let link = format!("Authorization: Bearer {}", course.secrets["ada"]);
    for (headers, expected) in [
        ("Host: bots.example.edu\r\nOrigin: https://bots.example.edu", 200),
        ("Host: 127.0.0.1:7400\r\nOrigin: https://bots.example.edu", 200),
        ("Host: localhost:1", 200),
        ("Host: evil.example", 403),
        ("Host: bots.example.edu.evil.example", 403),
        ("Host: bots.example.edu\r\nOrigin: https://evil.example", 403),
        ("Host: bots.example.edu\r\nOrigin: null", 403),
        ("Host: bots.example.edu\r\nSec-Fetch-Site: same-site", 403),
    ] {
        let (status, head, _) = course.exchange(
            "POST /api/nickname",
            &format!("{headers}\r\n{link}"),
            br#"{"name":"A"}"#,
        );
        assert_eq!(status, expected, "{headers}");
        assert_has(&head, &["content-security-policy: default-src 'self'", "nosniff"]);
    }
    let secret = json!({ "secret": course.secrets["ada"] }).to_string();
    let (_, head, _) =
        course.exchange("POST /api/sign-in", &course.headers("nobody"), secret.as_bytes());
    assert_has(&head, &["HttpOnly; SameSite=Strict; Secure"]);
    let cookie = head.split("set-cookie: ").nth(1).unwrap().split(';').next().unwrap();
    assert_eq!(
        course
            .exchange(
                "GET /api/versions",
                &format!("Host: localhost\r\nCookie: a=b; {cookie}"),
                b""
            )
            .0,
        200
    );
}

#[test]
fn what_is_past_a_limit_is_refused_and_holds_nobody_else_up() {
    let course = Course::new("");
    let send = |who, request, body: &[u8]| course.exchange(request, &course.headers(who), body).0;
    assert_eq!(send("ada", "POST /api/nickname", &[b' '; 17_000]), 413);
    let (status, refusal) =
        course.call("ada", "POST /api/versions", draft(&" ".repeat((1 << 20) + 1)));
    assert_eq!(
        (status, &refusal["error"]),
        (422, &"a bot here has at most 1 MB in 256 files".into())
    );
    assert!((0..200).any(|_| send("ada", "POST /api/versions", b"{}") == 429));
    course.submit("bo", FIRST_FREE);
    course.until(|| (send("stranger", "GET /api/ladder", b"") == 401).then_some(()));
}

#[test]
fn a_tab_that_another_student_left_open_submits_nothing() {
    let course = Course::new("");
    let key = course.get("ada", "overview")["key"].as_str().unwrap().to_owned();
    let send = |who| {
        let headers = format!("{}\r\nttt-visitor: {key}", course.headers(who));
        course.exchange("POST /api/versions", &headers, draft(FIRST_FREE).to_string().as_bytes()).0
    };
    assert_eq!([send("bo"), send("ada")], [409, 200]);
}
