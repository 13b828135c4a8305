with weeks as (
    select
        cast(date_trunc('week', day) as date) as week,
        question,
        question_version,
        cast(sum(atoms) as bigint) as atoms,
        sum(yeses) / sum(atoms) as yes_share,
        sum(total) / sum(atoms) as mean,
        sqrt(greatest(0, sum(squares) / sum(atoms) - pow(sum(total) / sum(atoms), 2))) as spread
    from {{ ref('int_atom_days') }}
    group by all
),

compared as (
    select
        weeks.*,
        earlier.mean as previous_mean,
        coalesce(
            least(weeks.atoms, earlier.atoms) >= 20
            and abs(weeks.mean - earlier.mean)
            > 3 * sqrt(pow(weeks.spread, 2) / weeks.atoms + pow(earlier.spread, 2) / earlier.atoms),
            false
        ) as has_moved
    from weeks
    left join weeks as earlier
        on weeks.question_version = earlier.question_version and weeks.week = earlier.week + 7
)

select * from compared
