//! Lua's memory. Each block has a serial number, so that `pairs` can order tables and functions without their addresses.

use std::alloc::{GlobalAlloc, Layout};

/// With its size classes and huge pages, a loop over 100,000 entities' tables takes half as long as with LuaJIT's own.
#[cfg(not(web))]
const ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
#[cfg(web)]
const ALLOCATOR: std::alloc::System = std::alloc::System;

/// LuaJIT's tables, functions and coroutines all have four bytes of padding at 12, so there the number costs no memory.
/// Lua 5.2's have none, and get a header.
const HEADER: usize = if cfg!(web) { 8 } else { 0 };
const SERIAL_AT: usize = if cfg!(web) { 0 } else { 12 };
const _: () = assert!(cfg!(any(web, target_pointer_width = "64")), "the padding is elsewhere");

/// As `realloc`, but a size of 0 frees.
///
/// # Safety
/// `block` is null, or one of this function's with `old_size` bytes.
#[inline]
pub unsafe fn resize(block: *mut u8, old_size: usize, size: usize, serial: u32) -> *mut u8 {
    // SAFETY: each block has `HEADER` bytes before it, and is given back with the layout that it was made with.
    unsafe {
        let layout = |size: usize| Layout::from_size_align_unchecked(size + HEADER, align_of::<f64>());
        let start = match (block.is_null(), size) {
            (true, 0) => block,
            (true, _) => ALLOCATOR.alloc(layout(size)),
            (false, 0) => {
                ALLOCATOR.dealloc(block.sub(HEADER), layout(old_size));
                std::ptr::null_mut()
            }
            (false, _) => ALLOCATOR.realloc(block.sub(HEADER), layout(old_size), size + HEADER),
        };
        if start.is_null() {
            return start;
        } else if block.is_null() && size + HEADER >= SERIAL_AT + size_of::<u32>() {
            start.add(SERIAL_AT).cast::<u32>().write(serial);
        }
        start.add(HEADER)
    }
}

/// # Safety
/// It is a live table, coroutine or Lua function.
pub unsafe fn serial_of(object: *const u8) -> u32 {
    // SAFETY: each of those is long enough to have been given a number.
    unsafe { object.sub(HEADER).add(SERIAL_AT).cast::<u32>().read() }
}
