-- Teller wrote the passage, from a series' cells.
alter table raw.citations add column is_worked_out boolean;
