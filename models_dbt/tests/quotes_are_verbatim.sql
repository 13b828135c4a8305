select passages.passage_id
from {{ source('evidence', 'passages') }} as passages
inner join {{ source('evidence', 'documents') }} as documents on passages.document_id = documents.document_id
where
    passages.passage_id in (select cited.passage_id from {{ ref('citations') }} as cited)
    and substring(documents.text, passages.start_offset + 1, length(passages.text)) <> passages.text
