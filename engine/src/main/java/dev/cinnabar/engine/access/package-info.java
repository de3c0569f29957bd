/** Who may connect and what each user may do: passwords, protected mode and ACL rules. */
package dev.cinnabar.engine.access;
