-- Fails as a bug would.
return args.missing.field
