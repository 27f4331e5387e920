//! Owns a LuaJIT state, and stops scripts that run too long or take too much memory.
//!
//! Both guards work by setting a hook. Once tripped, it raises an error at every instruction of the
//! game's own code until the callback has ended, so `pcall` cannot swallow it. It never raises in
//! the engine's Lua, which is therefore never left half done.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_void};
use std::mem::ManuallyDrop;
use std::ptr;
use std::rc::Rc;
use std::sync::atomic::{AtomicPtr, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use mlua::ffi::{self, lua_Debug, lua_State};
use mlua::{Lua, Value};

use super::heap;
use crate::content::Limits;

/// How the names of the engine's own chunks begin.
pub const ENGINE_CHUNK: &str = "=hotcel/";

pub struct Vm {
    lua: ManuallyDrop<Lua>,
    guard: Rc<Guard>,
}

impl Vm {
    pub fn new(limits: Limits) -> Self {
        let guard = Rc::new(Guard {
            state: Cell::new(ptr::null_mut()),
            used: Cell::new(0),
            made: Cell::new(0),
            check_above: Cell::new(0),
            excused: Cell::new(0),
            check_due_at: Cell::new(None),
            limits: Cell::new(limits),
            tripped: RefCell::default(),
            pulse: Arc::default(),
        });
        guard.set_limits(limits);
        // SAFETY: the state is new and ours. `guard` outlives it, as `drop` closes the state first.
        let lua = unsafe {
            let state = ffi::lua_newstate(allocate, Rc::as_ptr(&guard).cast_mut().cast());
            assert!(!state.is_null(), "out of memory");
            ffi::luaL_openlibs(state);
            guard.state.set(state);
            *guard.pulse.lock() = AtomicPtr::new(state);
            Lua::get_or_init_from_ptr(state).clone()
        };
        Self { lua: ManuallyDrop::new(lua), guard }
    }

    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    pub fn guard(&self) -> &Rc<Guard> {
        &self.guard
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        *self.guard.pulse.lock() = AtomicPtr::default();
        // SAFETY: the watchdog can no longer reach the state, and nothing of mlua's outlives it.
        unsafe {
            ManuallyDrop::drop(&mut self.lua);
            ffi::lua_sethook(self.guard.state.get(), None, 0, 0);
            ffi::lua_close(self.guard.state.get());
        }
    }
}

pub struct Guard {
    state: Cell<*mut lua_State>,
    used: Cell<usize>,
    /// How many blocks Lua has asked for.
    made: Cell<u64>,
    /// The memory in use at which the hook collects, to see whether the limit is really passed.
    check_above: Cell<usize>,
    /// The memory that was in use when that check fell due, until it is made.
    check_due_at: Cell<Option<usize>>,
    /// What the game still held when it was last stopped for memory. It may go on with that, if it takes no more.
    excused: Cell<usize>,
    limits: Cell<Limits>,
    /// The beat of the callback that is being stopped, and why.
    tripped: RefCell<(u32, String)>,
    pub pulse: Arc<Pulse>,
}

impl Guard {
    pub fn set_limits(&self, limits: Limits) {
        self.limits.set(limits);
        self.pulse.allowed_ms.store((limits.callback_seconds * 1000.0) as u32, Relaxed);
        self.allow_some_growth();
    }

    /// Bytes that Lua holds, garbage included.
    pub fn memory(&self) -> usize {
        self.used.get()
    }

    fn memory_limit(&self) -> usize {
        (self.limits.get().memory_mb as usize) << 20
    }

    /// Near or past the limit, there is room for some garbage before the next check.
    fn allow_some_growth(&self) {
        self.check_above.set(self.memory_limit().max(self.used.get() + self.memory_limit() / 8));
    }

    /// Stops the running callback, and every one that it is inside.
    pub fn trip(&self, reason: String) {
        *self.tripped.borrow_mut() = (self.pulse.beat.load(Relaxed), reason);
        // SAFETY: the state is open while its guard is in use.
        unsafe { set_hook(self.state.get()) };
    }

    pub fn has_tripped(&self) -> bool {
        self.tripped.borrow().0 != 0
    }

    /// Greater for a table, function or coroutine that was made later.
    pub fn serial_of(&self, value: &Value) -> u64 {
        match value {
            Value::Table(_) | Value::Thread(_) => {}
            Value::Function(function) if function.info().what != "C" => {}
            _ => return 0,
        }
        // SAFETY: it is a live block of `allocate`'s.
        let low_bits = unsafe { heap::serial_of(value.to_pointer().cast()) };
        self.made.get().wrapping_sub((self.made.get() as u32).wrapping_sub(low_bits).into())
    }

    pub fn is_tripped(&self) -> bool {
        self.pulse.callback() == Some(self.tripped.borrow().0)
    }

    /// Puts the first line at which the game is stopped into the reason, as Lua would.
    fn blame(&self, chunk: &[u8], line: i32) {
        let reason = &mut self.tripped.borrow_mut().1;
        if let Some(path) = chunk.strip_prefix(b"@").filter(|_| line > 0 && !reason.starts_with("scripts/")) {
            *reason = format!("{}:{line}: {reason}", String::from_utf8_lossy(path));
        }
    }

    /// Called from the hook. Returns whether the running callback must stop.
    unsafe fn judge(&self, state: *mut lua_State) -> bool {
        self.check_due_at.set(None);
        let Some(callback) = self.pulse.callback() else { return false };
        let Limits { callback_seconds, memory_mb, .. } = self.limits.get();
        if !self.is_tripped() && self.pulse.overdue.load(Relaxed) == callback {
            self.trip(format!(
                "this has run for over {callback_seconds} s: is it an endless loop? (the limit is `limits.callback_seconds` in game.toml)"
            ));
        }
        if !self.is_tripped() && self.used.get() > self.check_above.get() {
            // SAFETY: a hook may run the collector.
            unsafe { ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0) };
            self.allow_some_growth();
            if self.used.get() <= self.memory_limit() {
                self.excused.set(0);
            } else if self.used.get() > self.excused.get() {
                self.excused.set(self.check_above.get());
                self.trip(memory_message(memory_mb));
            }
        }
        self.is_tripped()
    }
}

pub fn memory_message(limit_mb: u32) -> String {
    format!("scripts are using over {limit_mb} MB of memory (the limit is `limits.memory_mb` in game.toml)")
}

/// What a watchdog on another thread sees of a state.
#[derive(Default)]
pub struct Pulse {
    /// Odd while a callback runs, and another number for each. Lua writes it in place.
    pub(super) beat: AtomicU32,
    /// The coroutine that is running, if one is.
    pub(super) coroutine: AtomicPtr<lua_State>,
    overdue: AtomicU32,
    allowed_ms: AtomicU32,
    hook_calls: AtomicU32,
    /// Null once the state is closed.
    state: Mutex<AtomicPtr<lua_State>>,
}

impl Pulse {
    /// A number for the callback that is running, if one is.
    pub fn callback(&self) -> Option<u32> {
        Some(self.beat.load(Relaxed)).filter(|beat| beat % 2 == 1)
    }

    pub fn allowed(&self) -> std::time::Duration {
        std::time::Duration::from_millis(self.allowed_ms.load(Relaxed).into())
    }

    /// Stops a callback, if it is still running. The result changes for as long as Lua takes
    /// notice; it does not inside a library call.
    pub fn interrupt(&self, callback: u32) -> u32 {
        self.overdue.store(callback, Relaxed);
        let state = self.lock();
        if !state.load(Relaxed).is_null() {
            // SAFETY: the lock keeps the state open, and `lua_sethook` is made to be called at any moment.
            unsafe { set_hook(state.load(Relaxed)) };
        }
        self.hook_calls.load(Relaxed)
    }

    /// The file and line that made the library call which Lua is stuck in.
    ///
    /// # Safety
    /// Lua's thread must be stuck, so that its stack is not changing, and the process about to exit.
    pub unsafe fn stuck_at(&self) -> Option<(String, usize)> {
        let state = self.lock();
        let thread = [self.coroutine.load(Relaxed), state.load(Relaxed)]
            .into_iter()
            .find(|thread| !thread.is_null())?;
        // SAFETY: these calls only read the stack.
        unsafe {
            let mut frame: lua_Debug = std::mem::zeroed();
            for level in 0.. {
                if ffi::lua_getstack(thread, level, &mut frame) == 0 {
                    break;
                }
                ffi::lua_getinfo(thread, c"Sl".as_ptr(), &mut frame);
                if let Some(path) = CStr::from_ptr(frame.source).to_string_lossy().strip_prefix('@') {
                    return Some((path.to_owned(), frame.currentline as usize));
                }
            }
        }
        None
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, AtomicPtr<lua_State>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

unsafe fn set_hook(state: *mut lua_State) {
    // SAFETY: the caller's state is open.
    unsafe { ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, 1) };
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, frame: *mut lua_Debug) {
    // SAFETY: the allocator's data is the guard. Nothing here needs dropping when `lua_error` unwinds.
    unsafe {
        let mut guard = ptr::null_mut();
        ffi::lua_getallocf(state, &mut guard);
        let guard = &*guard.cast::<Guard>();
        guard.pulse.hook_calls.fetch_add(1, Relaxed);
        if !guard.judge(state) {
            ffi::lua_sethook(state, None, 0, 0);
            return;
        }
        ffi::lua_getinfo(state, c"Sl".as_ptr(), frame);
        let chunk = CStr::from_ptr((*frame).source).to_bytes();
        if !chunk.starts_with(ENGINE_CHUNK.as_bytes()) {
            guard.blame(chunk, (*frame).currentline);
            let reason = ptr::from_ref(guard.tripped.borrow().1.as_str());
            ffi::lua_pushlstring(state, reason.cast(), (&*reason).len());
            ffi::lua_error(state);
        }
    }
}

unsafe extern "C" fn allocate(
    guard: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    // SAFETY: `guard` is the one that was set with this allocator, and Lua gives each block's true size.
    unsafe {
        let guard = &*guard.cast::<Guard>();
        // For a new block, Lua 5.2 gives its type there.
        let old_size = if block.is_null() { 0 } else { old_size };
        let used = guard.used.get().saturating_sub(old_size).saturating_add(size);
        if used > guard.check_above.get() && size > old_size && guard.pulse.callback().is_some() {
            // The hook can name the line, so only what it is too late for is refused here.
            let due_at = guard.check_due_at.get().unwrap_or(guard.used.get());
            if used > due_at + guard.memory_limit() {
                return ptr::null_mut();
            }
            guard.check_due_at.set(Some(due_at));
            set_hook(guard.state.get());
        }
        guard.made.set(guard.made.get() + u64::from(block.is_null()));
        let block = heap::resize(block.cast(), old_size, size, guard.made.get() as u32).cast::<c_void>();
        if !block.is_null() || size == 0 {
            guard.used.set(used);
        }
        block
    }
}
