//! Where the class server listens, and the address by which people reach it.

use std::fmt;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::http::Uri;

use crate::host::{Host, LINK_PATH};
use crate::support::{Origin, Problem, files};

/// `http://` or `https://`, a host, and perhaps a port.
#[derive(Clone)]
pub(crate) struct Address {
    pub is_secure: bool,
    /// In lower case, and without the scheme's usual port, as a browser sends it.
    authority: String,
}

impl Address {
    pub fn parse(text: &str) -> Option<Address> {
        let uri: Uri = text.trim().parse().ok().filter(|_| !text.contains(['#', '@']))?;
        let is_secure = ["http", "https"].iter().position(|it| uri.scheme_str() == Some(it))? == 1;
        let authority = uri.authority()?.as_str().to_ascii_lowercase();
        let authority = authority.trim_end_matches(if is_secure { ":443" } else { ":80" }).into();
        (uri.path() == "/" && uri.query().is_none()).then_some(Address { is_secure, authority })
    }

    /// The value of `--url`.
    pub fn from_flag(text: &str) -> Result<Address, Problem> {
        Address::parse(text).ok_or_else(|| {
            (Origin::of_flag("--url", text).problem("this is not the address of a whole site"))
                .help("give a scheme, a host name and no path, as in https://bots.example.edu")
        })
    }

    pub fn authority(&self) -> &str {
        &self.authority
    }

    /// Whether it leads to the computer on which it is used.
    pub fn is_local(&self) -> bool {
        let host = host_of(&self.authority);
        host == "localhost" || ip_of(host).is_some_and(|ip| ip.is_loopback())
    }

    pub fn link(&self, secret: &str) -> String {
        format!("{self}{LINK_PATH}{secret}")
    }

    /// The address and the secret in a personal link.
    pub fn split_link(link: &str) -> Option<(Address, &str)> {
        let (address, secret) = link.trim().split_once(LINK_PATH)?;
        let is_secret = !secret.is_empty() && secret.bytes().all(|it| it.is_ascii_hexdigit());
        Address::parse(address).zip(is_secret.then_some(secret))
    }
}

/// It ends with a slash.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http{}://{}/", if self.is_secure { "s" } else { "" }, self.authority)
    }
}

/// A `Host` header without its port.
pub(in crate::web) fn host_of(authority: &str) -> &str {
    let has_port = |(_, port): &(&str, &str)| port.parse::<u16>().is_ok();
    authority.rsplit_once(':').filter(has_port).map_or(authority, |(host, _)| host)
}

pub(in crate::web) fn ip_of(host: &str) -> Option<IpAddr> {
    host.trim_start_matches('[').trim_end_matches(']').parse().ok()
}

/// A class server that has its port, and is not answering yet.
pub(crate) struct Listener {
    listener: TcpListener,
    /// What links start with.
    pub address: Address,
    /// What reaches it from this machine, past any proxy.
    pub local: Address,
}

impl Listener {
    /// `public` is its address behind a proxy.
    pub fn bind(ip: IpAddr, port: u16, public: Option<Address>) -> Result<Listener, Problem> {
        let bound = TcpListener::bind((ip, port)).and_then(|it| Ok((it.local_addr()?.port(), it)));
        let (port, listener) = bound.map_err(|error| {
            let (place, why) = (SocketAddr::new(ip, port), files::reason(&error));
            Problem::new(format!("cannot listen on {place}: {why}")).help(
                "stop the program that has that port or choose another --port, and give --listen \
                 an address of this machine",
            )
        })?;
        let plain = |host: String| Address {
            is_secure: false,
            authority: host.trim_end_matches(":80").into(),
        };
        let local = match ip {
            IpAddr::V4(ip) if ip.is_unspecified() => format!("127.0.0.1:{port}"),
            IpAddr::V6(ip) if ip.is_unspecified() => format!("[::1]:{port}"),
            ip => SocketAddr::new(ip, port).to_string(),
        };
        let named = || {
            machine_name()
                .filter(|_| ip.is_unspecified())
                .and_then(|name| Address::parse(&format!("http://{name}:{port}")))
        };
        let local = plain(local);
        Ok(Listener { listener, address: public.or_else(named).unwrap_or(local.clone()), local })
    }

    /// Serves the course until the process is ended.
    pub fn serve(self, host: Arc<Host>) -> Result<(), Problem> {
        super::serve(self.listener, self.address, host)
    }
}

fn machine_name() -> Option<String> {
    #[cfg(unix)]
    return rustix::system::uname().nodename().to_str().ok().map(String::from);
    #[cfg(not(unix))]
    std::env::var("COMPUTERNAME").ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_written_as_a_browser_would() {
        let shown = |text| Address::parse(text).map(|it| it.to_string());
        assert_eq!(shown("https://Bots.Example.edu:443").unwrap(), "https://bots.example.edu/");
        assert_eq!(shown("http://[::1]:8080/").unwrap(), "http://[::1]:8080/");
        for text in
            ["bots.example.edu", "ftp://a/", "https://a/class/", "https://a/?b", "https://me@a/"]
        {
            assert_eq!(shown(text), None, "{text}");
        }
    }
}
