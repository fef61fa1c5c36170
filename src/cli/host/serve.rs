//! `ttt host`.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use crate::cli::Outcome;
use crate::executor::Executor;
use crate::host::{Database, Host, HostConfig, SettingKey, USUAL_PORT};
use crate::support::{Inputs, files};
use crate::terminal::{self, Console};
use crate::web::{Address, Listener};

/// Serve a course: students write, submit and climb a ladder in their browsers
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt host\n  ttt host course --url https://bots.example.edu\n  \
    ttt host --backup backups/monday.db"
)]
pub(in crate::cli) struct Serve {
    /// The folder that has host.ron. The course is kept in its results/host.db
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The port; 0 is any free one
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,
    /// The address to listen on; 0.0.0.0 is all of this machine's
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: IpAddr,
    /// Its address behind a proxy, with which links start
    #[arg(long)]
    url: Option<String>,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Back up the course to this file, and exit. The server may be running
    #[arg(long, value_name = "FILE", conflicts_with_all = ["port", "listen", "url", "jobs"])]
    backup: Option<PathBuf>,
}

#[derive(Serialize)]
struct ServingJson {
    url: String,
    local_url: String,
}

impl Serve {
    pub fn run(self, json: bool) -> Outcome {
        if let Some(to) = &self.backup {
            return back_up(&self.folder, to, json);
        }
        let (public, mut inputs) =
            (self.url.as_deref().map(Address::from_flag).transpose()?, Inputs::default());
        let config = HostConfig::read(&self.folder, &mut inputs)?;
        inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
        let listener = Listener::bind(self.listen, self.port, public)?;
        let (url, jobs) =
            (listener.address.to_string(), Executor::new(self.jobs.map(Into::into)).jobs());
        let host = Host::start(&self.folder, config, &url, jobs, terminal::warn)?;
        if !self.listen.is_loopback() || !listener.address.is_secure && !listener.address.is_local()
        {
            terminal::warn(
                "plain HTTP is not encrypted: anyone on the network between a student and this \
                 server can read their code and marks, and copy their link or the teacher's. Listen \
                 on 127.0.0.1 behind a proxy with TLS, as the manual's class-server.md shows",
            );
        }
        if json {
            Console::output().json(&ServingJson { url, local_url: listener.local.to_string() })?;
        } else {
            let (title, rules) = (&host.config.title, host.config.plan.rules());
            Console::output().line(format_args!("Serving {title} ({rules}) at {url}"))?;
        }
        if host.db.setting::<String>(SettingKey::TeacherLink)?.is_none() {
            terminal::note(
                "Nobody has a link yet. In the course's folder, run: ttt invite roster.csv -o links.csv",
            );
        }
        terminal::note("Press Ctrl-C to stop.");
        listener.serve(host).map(|()| ExitCode::SUCCESS)
    }
}

fn back_up(folder: &Path, to: &Path, json: bool) -> Outcome {
    #[derive(Serialize)]
    struct BackupJson {
        backup: String,
    }
    Database::open(&Database::path_in(folder))?.back_up(to)?;
    match json {
        true => Console::output().json(&BackupJson { backup: files::shown(to) })?,
        false => Console::output().line(format_args!("Wrote {}.", files::shown(to)))?,
    }
    Ok(ExitCode::SUCCESS)
}
