select ruled_id from {{ source('stories', 'ruled_claims') }}
