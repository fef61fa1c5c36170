//! Gives Lua the `libm` crate's functions, whose results do not depend on the platform.

use std::ffi::c_int;

macro_rules! export {
    ($($name:ident($($argument:ident),+)),+) => {$(
        // SAFETY: only `portable.h` uses names with this prefix.
        #[unsafe(export_name = concat!("ttt_libm_", stringify!($name)))]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$name($($argument),+)
        }
    )+};
}

export!(sin(x), cos(x), tan(x), asin(x), acos(x), atan2(y, x), sinh(x), cosh(x), tanh(x));
export!(exp(x), log(x), log2(x), log10(x), pow(x, y), fmod(x, y));

// SAFETY: as above.
#[unsafe(export_name = "ttt_libm_frexp")]
extern "C" fn frexp(x: f64, exponent: &mut std::mem::MaybeUninit<c_int>) -> f64 {
    let (fraction, power) = libm::frexp(x);
    exponent.write(power);
    fraction
}
