-- Which text of views.sql, over which migrations, the `live` schema was last made from.
create table settled.views (views_hash varchar not null);
