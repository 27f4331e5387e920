//! The C library's inexact functions, in one version for every system. The linker gives these to LuaJIT.

macro_rules! export {
    ($($name:ident($($argument:ident),*))*) => {$(
        // SAFETY: each has the signature and the meaning of the function that it stands in for.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f64),*) -> f64 {
            libm::$name($($argument),*)
        }
    )*};
}

export! {
    sin(x) cos(x) tan(x) asin(x) acos(x) atan(x) atan2(y, x) sinh(x) cosh(x) tanh(x) exp(x) log(x) log2(x) log10(x)
}

/// The JIT turns `x ^ 2` into `x * x`, so the interpreter's must round the same way.
// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, power: f64) -> f64 {
    if power == 2.0 { base * base } else { libm::pow(base, power) }
}
