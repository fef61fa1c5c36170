//! Calls a class server with a student's link.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, http};

use crate::support::output::{self, Access};
use crate::support::{Problem, text};
use crate::terminal;
use crate::web::Address;

const TIME_LIMIT: Duration = Duration::from_secs(90);

#[derive(Args)]
pub(super) struct LinkFlag {
    /// Your personal link, in quotes. It is remembered [default: TTT_LINK, or the last one given]
    #[arg(long)]
    link: Option<String>,
}

pub(super) struct Client {
    pub address: Address,
    secret: String,
    agent: Agent,
    /// A link from the command line, which is remembered once the server has accepted it.
    is_new: bool,
}

/// A call that did not succeed.
pub(super) enum Failure {
    /// The server said no, and changed nothing.
    Refused(Problem),
    /// No answer came, so it may or may not have been carried out.
    Unanswered(Problem),
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Problem {
        let (Failure::Refused(problem) | Failure::Unanswered(problem)) = failure;
        problem
    }
}

fn remembered_at() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("ttt").join("link"))
}

impl LinkFlag {
    pub fn client(&self) -> Result<Client, Problem> {
        let given = self
            .link
            .clone()
            .or_else(|| std::env::var("TTT_LINK").ok().filter(|it| !it.is_empty()));
        let link =
            given.or_else(|| std::fs::read_to_string(remembered_at()?).ok()).ok_or_else(|| {
                Problem::new("this needs the personal link that your teacher gave you").help(
                    "give it once, in quotes, as in --link \"https://bots.example.edu/#/link/...\"",
                )
            })?;
        // The message leaves the link out, since people paste errors where others read them.
        let (address, secret) = Address::split_link(&link).ok_or_else(|| {
            Problem::new("this is not a personal link").help(
                "copy all of the link that your teacher gave you, which has #/link/ in it, and put \
                 it in quotes; the address in your browser is not enough",
            )
        })?;
        #[allow(deprecated, reason = "the other provider takes minutes to compile")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(TIME_LIMIT));
        let config = if address.is_local() { config.proxy(None) } else { config };
        Ok(Client {
            address,
            secret: secret.into(),
            agent: config.build().into(),
            is_new: self.link.is_some(),
        })
    }
}

impl Client {
    pub fn get<T: DeserializeOwned>(&mut self, path: &str) -> Result<T, Failure> {
        let request = self.agent.get(format!("{}api/{path}", self.address));
        self.read(request.header("authorization", format!("Bearer {}", self.secret)).call())
    }

    pub fn post<T: DeserializeOwned>(
        &mut self,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T, Failure> {
        let request = self.agent.post(format!("{}api/{path}", self.address));
        let request = request.header("authorization", format!("Bearer {}", self.secret));
        self.read(
            request
                .content_type("application/json")
                .send(serde_json::to_vec(body).unwrap_or_default()),
        )
    }

    fn read<T: DeserializeOwned>(
        &mut self,
        response: Result<http::Response<Body>, ureq::Error>,
    ) -> Result<T, Failure> {
        #[derive(Deserialize)]
        struct Refusal {
            error: String,
            help: Option<String>,
        }
        let unanswered = |why: String| {
            let title = format!(
                "cannot reach the class server at {}: {}",
                self.address,
                text::one_line(&why, 300)
            );
            Failure::Unanswered(Problem::new(title).help("check your connection and try again; if others cannot reach it either, tell your teacher"))
        };
        let mut response = response.map_err(|error| unanswered(error.to_string()))?;
        let body =
            response.body_mut().read_to_vec().map_err(|error| unanswered(error.to_string()))?;
        if let Ok(Refusal { error, help }) = serde_json::from_slice(&body) {
            return Err(Failure::Refused(
                help.into_iter().fold(Problem::new(error), Problem::help),
            ));
        }
        let answer = serde_json::from_slice(&body).map_err(|_| match response.status() {
            status if status.is_success() => {
                unanswered("its answer is not one that this version of ttt knows".into())
            }
            status => unanswered(format!("its proxy answered {status}")),
        })?;
        if std::mem::take(&mut self.is_new) {
            self.remember();
        }
        Ok(answer)
    }

    fn remember(&self) {
        let link = self.address.link(&self.secret);
        if remembered_at()
            .is_none_or(|path| output::write(&path, link.as_bytes(), Access::Private).is_err())
        {
            terminal::warn(
                "the link could not be remembered; give it each time, or put it in TTT_LINK",
            );
        }
    }
}
