//! The headers with which a kubeconfig's user acts as another.

use hyper::HeaderMap;
use hyper::header::{HeaderName, HeaderValue};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::kubeconfig::{User, bad_field};
use text::Message;

/// What a header's name cannot hold, and the percent sign.
const ESCAPED: &AsciiSet = &{
    let (mut set, mut rest) = (CONTROLS.add(b'%'), b" \"(),/:;<=>?@[\\]{}".as_slice());
    while let [first, others @ ..] = rest {
        (set, rest) = (set.add(*first), others);
    }
    set
};

pub fn headers(user: &User) -> Result<HeaderMap, Message> {
    let mut headers = HeaderMap::new();
    let mut add = |name: &str, values: &[String]| {
        let name = format!("impersonate-{name}");
        let header = HeaderName::try_from(&name).map_err(|why| bad_field(&name, why))?;
        for value in values {
            let value = HeaderValue::try_from(value).map_err(|why| bad_field(&name, why))?;
            headers.append(&header, value);
        }
        Ok::<_, Message>(())
    };
    add("user", user.r#as.as_slice())?;
    add("uid", user.as_uid.as_slice())?;
    add("group", &user.as_groups)?;
    for (key, values) in &user.as_user_extra {
        add(&format!("extra-{}", utf8_percent_encode(key, ESCAPED)), values)?;
    }
    Ok(headers)
}
