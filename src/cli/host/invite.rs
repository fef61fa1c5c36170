//! `ttt invite`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use crate::cli::Outcome;
use crate::course::gradebook::{IdColumn, read_roster};
use crate::host::{self, Database, Invitation, LINK_PATH, SettingKey, USUAL_PORT};
use crate::report::spreadsheet;
use crate::support::output::{self, Access};
use crate::support::text::{self, Expect};
use crate::support::{Inputs, Problem, files};
use crate::terminal::{self, Console, plain_table};
use crate::web::Address;

const HEADING: [&str; 3] = ["id", "name", "link"];

/// Add students to the class server, and make their personal links
#[derive(Args)]
#[command(after_help = "Run it in the course's folder. The server may be running.\n\n\
    Examples:\n  ttt invite roster.csv -o links.csv\n  ttt invite --renew 1234\n  ttt invite --teacher")]
pub(in crate::cli) struct Invite {
    /// A gradebook's export, or any sheet with the columns id and name, and perhaps team
    #[arg(required_unless_present_any = ["renew", "teacher"])]
    roster: Option<PathBuf>,
    /// Write the students' links to this sheet. Those that it has, and that still work, stay
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
    /// Make a new link for this student; the old one stops working
    #[arg(long, value_name = "ID")]
    renew: Vec<String>,
    /// Make a new link for the teacher; the old one stops working
    #[arg(long)]
    teacher: bool,
    /// The heading of the class list's column of ids
    #[arg(long, value_name = "HEADING", requires = "roster")]
    id_column: Option<String>,
    /// What the links start with [default: the address at which the course was last served]
    #[arg(long)]
    url: Option<String>,
}

#[derive(Serialize)]
struct InviteJson<'a> {
    students: Vec<StudentJson<'a>>,
    teacher_link: Option<String>,
}

#[derive(Serialize)]
struct StudentJson<'a> {
    id: &'a str,
    name: &'a str,
    link: Option<String>,
}

impl Invite {
    pub fn run(self, json: bool) -> Outcome {
        if !Path::new("host.ron").is_file() {
            return Err(Problem::new("there is no host.ron here")
                .help("run this in the course's folder; ttt init makes one"));
        }
        let mut inputs = Inputs::default();
        let db = Database::create(Path::new("."))?;
        let known = Vec::from_iter(db.students()?.into_iter().map(|student| student.id));
        let ids = IdColumn { heading: self.id_column.as_deref(), known: &known };
        let roster = self.roster.as_ref().map(|path| read_roster(&mut inputs, path, ids));
        let roster = roster.transpose()?.unwrap_or_default();
        inputs.protect(&db.path);
        inputs.protect(Path::new("host.ron"));
        self.output.iter().try_for_each(|path| inputs.check_output(path))?;
        let address = match (&self.url, db.setting::<String>(SettingKey::Url)?) {
            (Some(url), _) => Address::from_flag(url)?,
            (None, url) => {
                Address::from_flag(&url.unwrap_or(format!("http://127.0.0.1:{USUAL_PORT}")))?
            }
        };
        // Within the transaction, since a link that nobody has seen is lost.
        let keep = |it: &Invitation| {
            self.output.iter().try_for_each(|path| write_sheet(path, it, &address))
        };
        let invitation = host::invite(&db, &roster, &self.renew, self.teacher, keep)??;
        self.show(&invitation, &address, json)?;
        inputs
            .warnings
            .iter()
            .chain(&invitation.warnings)
            .for_each(|warning| terminal::warn(warning));
        if address.is_local() && invitation.students.iter().any(|(_, secret)| secret.is_some()) {
            let again = self.output.iter().zip(&self.roster).map(|(sheet, roster)| {
                let [roster, sheet] =
                    [roster, sheet].map(|path| text::shell_word(&files::shown(path)));
                format!(" Then `ttt invite {roster} -o {sheet}` updates the sheet.")
            });
            terminal::note(format_args!(
                "These links work only on this computer. For others to use them, start ttt host with \
                 --url or --listen.{}",
                String::from_iter(again)
            ));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn show(&self, invitation: &Invitation, address: &Address, json: bool) -> Result<(), Problem> {
        let link = |secret: &Option<String>| secret.as_ref().map(|secret| address.link(secret));
        let students = invitation.students.iter().map(|(it, secret)| StudentJson {
            id: &it.id,
            name: &it.name,
            link: link(secret),
        });
        let (mut students, teacher_link) = (Vec::from_iter(students), link(&invitation.teacher));
        let console = Console::output();
        if json {
            return Ok(console.json(&InviteJson { students, teacher_link })?);
        }
        let old = students.extract_if(.., |it| it.link.is_none()).count();
        if self.output.is_none() && !students.is_empty() {
            let rows = students
                .iter()
                .map(|it| vec![it.id.into(), it.name.into(), it.link.clone().unwrap_or_default()]);
            console.line(plain_table(&["Id", "Name", "Link"], rows, |_| true))?;
        }
        if self.roster.is_some() || !students.is_empty() {
            let sheet = self.output.iter().map(|path| format!(", in {}", files::shown(path)));
            let old =
                (old > 0).then(|| format!(" {} had one already.", text::counted(old, "student")));
            console.line(format_args!(
                "Made {}{}.{} Send each student only their own link: whoever has it can act as them.",
                text::counted(students.len(), "link"),
                String::from_iter(sheet),
                old.unwrap_or_default()
            ))?;
        }
        for (team, members) in invitation.teams().into_iter().filter(|_| self.roster.is_some()) {
            console.line(match members[..] {
                [only] => format!("Team {team} has only {only}."),
                _ => format!("Team {team} shares one bot: {}.", text::listed(members, "and")),
            })?;
        }
        if let Some(link) = teacher_link {
            console.line(format_args!("The teacher's link, which is shown only now: {link}"))?;
        }
        Ok(())
    }
}

/// Writes every link that is known: the new ones, and those in the old sheet that still work.
fn write_sheet(path: &Path, invitation: &Invitation, address: &Address) -> Result<(), Problem> {
    let old = if path.is_file() { Inputs::default().read(path, 16) } else { Ok(Vec::new()) };
    let old =
        text::decode(&old.map_err(|error| Problem::unwritable(path, &error))?, Expect::AnyLanguage)
            .text;
    let secrets = old
        .split(LINK_PATH)
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_hexdigit()).next());
    let mut known: HashMap<_, _> = invitation.owners_of(secrets).collect();
    let is_renewal = invitation.students.len() == 1 && old.matches(LINK_PATH).count() == 1;
    if known.is_empty() && old.contains(LINK_PATH) && !is_renewal {
        return Err(Problem::new(format!(
            "{} has links that are not this course's",
            path.display()
        ))
        .help("choose another name for the sheet"));
    }
    known.extend(
        invitation.students.iter().filter_map(|(it, secret)| Some((it.number, secret.as_deref()?))),
    );
    let rows = invitation.class.iter().filter(|student| !student.is_removed).map(|student| {
        let link = known.get(&student.number).map(|secret| address.link(secret));
        vec![student.id.clone(), student.name.clone(), link.unwrap_or_default()]
    });
    let sheet = spreadsheet([HEADING.map(String::from).into()].into_iter().chain(rows))?;
    output::write(path, &sheet, Access::Private)
}
