//! What miniquad does not tell of its window: whether events are waiting, and whether it is minimised.

#[cfg(target_os = "linux")]
pub use x11::Display;

#[cfg(windows)]
pub use win32::Display;

/// Elsewhere, none of this can be told.
#[cfg(not(any(windows, target_os = "linux")))]
pub enum Display {}

#[cfg(not(any(windows, target_os = "linux")))]
impl Display {
    pub fn current() -> Option<Self> {
        None
    }

    pub fn has_events(&self) -> bool {
        match *self {}
    }

    pub fn is_hidden(&mut self) -> bool {
        match *self {}
    }
}

#[cfg(windows)]
pub mod win32 {
    const ALL_INPUT: u32 = 0x04ff;

    // SAFETY: these are the signatures in winuser.h, and each takes any value.
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn GetQueueStatus(kinds: u32) -> u32;
        safe fn GetActiveWindow() -> isize;
        safe fn SetCapture(window: isize) -> isize;
        safe fn ReleaseCapture() -> i32;
    }

    pub struct Display;

    impl Display {
        pub fn current() -> Option<Self> {
            Some(Self)
        }

        pub fn has_events(&self) -> bool {
            GetQueueStatus(ALL_INPUT) >> 16 != 0
        }

        pub fn is_hidden(&mut self) -> bool {
            macroquad::miniquad::window::screen_size().1 <= 1.0
        }
    }

    /// Without this, no release comes for a button that is let go outside the window.
    pub fn capture_mouse(captures: bool) {
        if captures {
            SetCapture(GetActiveWindow());
        } else {
            ReleaseCapture();
        }
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::ffi::{c_int, c_ulong, c_void};

    use libloading::Library;

    type Connection = *mut c_void;
    type Id = c_ulong;
    /// Room for an `XWindowAttributes`, and which of its integers is `map_state`.
    type Attributes = [u64; 17];
    const MAP_STATE: usize = 23;
    const VIEWABLE: c_int = 2;
    /// The ids that one client is given differ only in these bits.
    const OWN_BITS: Id = 0x3ffff;

    pub struct Display {
        connection: Connection,
        drawable: Id,
        /// Known once it has had the focus.
        window: Option<Id>,
        pending: unsafe extern "C" fn(Connection) -> c_int,
        focus: unsafe extern "C" fn(Connection, *mut Id, *mut c_int) -> c_int,
        attributes: unsafe extern "C" fn(Connection, Id, *mut Attributes) -> c_int,
    }

    impl Display {
        /// `None` unless this thread is drawing with GLX.
        pub fn current() -> Option<Self> {
            // SAFETY: these are the signatures in glx.h and Xlib.h, and the libraries are never unloaded.
            unsafe {
                let [gl, x11] = ["libGL.so.1", "libX11.so.6"].map(|name| Library::new(name).ok());
                let (gl, x11) = &*Box::leak(Box::new(gl.zip(x11)?));
                let connection =
                    gl.get::<unsafe extern "C" fn() -> Connection>("glXGetCurrentDisplay").ok()?();
                Some(Self {
                    connection: Some(connection).filter(|connection| !connection.is_null())?,
                    drawable: gl.get::<unsafe extern "C" fn() -> Id>("glXGetCurrentDrawable").ok()?(),
                    window: None,
                    pending: *x11.get("XPending").ok()?,
                    focus: *x11.get("XGetInputFocus").ok()?,
                    attributes: *x11.get("XGetWindowAttributes").ok()?,
                })
            }
        }

        pub fn has_events(&self) -> bool {
            // SAFETY: the connection is open while the window is, and only its thread uses it.
            unsafe { (self.pending)(self.connection) > 0 }
        }

        /// It waits for the server's answer.
        pub fn is_hidden(&mut self) -> bool {
            let (mut focused, mut attributes) = (0, Attributes::default());
            let Some(window) = self.window else {
                // SAFETY: as above, and it writes one id and one integer.
                unsafe { (self.focus)(self.connection, &mut focused, &mut 0) };
                self.window = (focused ^ self.drawable <= OWN_BITS).then_some(focused);
                return false;
            };
            // SAFETY: as above, and the buffer has the size and alignment of what it writes.
            let is_known = unsafe { (self.attributes)(self.connection, window, &mut attributes) } != 0;
            is_known && bytemuck::cast_slice::<_, c_int>(&attributes)[MAP_STATE] != VIEWABLE
        }
    }
}
