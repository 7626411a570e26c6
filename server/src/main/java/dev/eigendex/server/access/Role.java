package dev.eigendex.server.access;

/** What a caller may do. Each role includes those before it. */
public enum Role {
  /** Health checks, which need no key. */
  ANYONE,
  READ,
  WRITE,
  ADMIN
}
